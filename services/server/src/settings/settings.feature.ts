import type { Feature } from '../feature';
import { SettingsController } from './settings.controller';
import { SettingsStore } from './settings-store';

export const settingsFeature: Feature = { services: [SettingsStore], api: [SettingsController] };
