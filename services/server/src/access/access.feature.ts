import type { Feature } from '../feature';
import { Credentials } from './credentials';
import { Doorkeeper } from './doorkeeper';
import { KeysController } from './keys.controller';
import { SessionController } from './session.controller';

export const accessFeature: Feature = {
  services: [Credentials, Doorkeeper],
  api: [KeysController, SessionController],
};
