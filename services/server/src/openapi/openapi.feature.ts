import type { Feature } from '../feature';
import { OpenApiController } from './openapi.controller';

export const openApiFeature: Feature = { api: [OpenApiController] };
