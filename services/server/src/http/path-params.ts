import { pathLabel } from '@gatewatch/core/events/fields';
import { Param } from '@nestjs/common';
import { z } from 'zod';

/** A path parameter that is an id or a name, checked as one. */
export const Label = (name: string) => Param(name, { schema: pathLabel });

export const Uuid = (name: string) => Param(name, { schema: z.uuid('must be an id from the list') });
