import type { Feature } from '../feature';
import { Exporter } from './exporter';
import { ExportsController } from './exports.controller';
import { RequestPages } from './request-pages';

export const exportsFeature: Feature = { services: [RequestPages, Exporter], api: [ExportsController] };
