import type { Feature } from '../feature';
import { Importer } from './importer';
import { ImportsController } from './imports.controller';

export const importsFeature: Feature = { services: [Importer], api: [ImportsController] };
