import { pathLabel } from '@gatewatch/core/events/fields';
import { Param } from '@nestjs/common';

/** A path parameter that is an id or a name, checked as one. */
export const Label = (name: string) => Param(name, { schema: pathLabel });
