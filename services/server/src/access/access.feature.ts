import type { Feature } from '../feature';
import { Credentials } from './credentials';
import { Doorkeeper } from './doorkeeper';
import { KeysController } from './keys.controller';
import { OidcController } from './oidc.controller';
import { RateLimits } from './rate-limits';
import { SessionController } from './session.controller';

export const accessFeature: Feature = {
  services: [Credentials, RateLimits, Doorkeeper],
  api: [KeysController, SessionController, OidcController],
};
