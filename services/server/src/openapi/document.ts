import { readFileSync } from 'node:fs';
import { may, ROLES } from '@gatewatch/core/access/roles';
import { words } from '@gatewatch/core/wording/figures';
import { Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { AppModule } from '../app.module';
import { Config } from '../config';
import type { RouteRule } from '../http/route-rule';
import { installed } from '../install-paths';
import { COMPONENTS, jsonSchemaOf, PROBLEM, SHAPES } from './shapes';
import { GROUPS, SUMMARIES } from './summaries';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

const ROUTE_RULE = '__fastify_route_config__';

/** Every controller of every role, so that the document is the same whichever process serves it. */
function controllers(): Type[] {
  const modules = [AppModule, ...(AppModule.forRoles(new Config({}), []).imports ?? [])];
  return modules.flatMap((module) => (Reflect.getMetadata('controllers', module) ?? []) as Type[]);
}

/** The same routes with no constructor and no dependencies, for an application that is only looked at. */
function outlineOf(controller: Type): Type {
  const outline = Object.defineProperty(function () {}, 'name', { value: controller.name });
  Object.setPrototypeOf(outline, controller);
  Object.setPrototypeOf(outline.prototype, controller.prototype as object);
  for (const key of ['design:paramtypes', 'self:paramtypes']) Reflect.defineMetadata(key, [], outline);
  return outline as unknown as Type;
}

const spaced = (name: string) => words(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());

/** Adds what Nest does not know of a route: who may call it, how it fails, and its words. */
function complete(operation: Operation, method: string, path: string, all: Type[]): void {
  const [name = '', handler = ''] = operation.operationId?.split('_') ?? [];
  const prototype = all.find((controller) => controller.name === name)?.prototype as Record<string, object>;
  const { needs = [] } = (Reflect.getMetadata(ROUTE_RULE, prototype[handler] as object) ??
    {}) as Partial<RouteRule>;
  const route = `${method.toUpperCase()} ${path}`;
  const [summary = spaced(handler), description] = SUMMARIES[route] ?? [];
  const group = name.replace(/Controller$/, '');
  const permissions = needs === 'nothing' ? [] : needs;
  const roles = ROLES.filter((role) =>
    permissions.some((needed) => may({ name: '', role, gates: null }, needed)),
  );

  const parameters = (operation.parameters ??= []);
  for (const [, parameter = ''] of path.matchAll(/\{(\w+)\}/g)) {
    if (parameters.some((known) => 'in' in known && known.in === 'path' && known.name === parameter))
      continue;
    parameters.push({ name: parameter, in: 'path', required: true, schema: { type: 'string' } });
  }
  for (const response of Object.values(operation.responses))
    Object.assign(response ?? {}, { description: 'Done.' });
  const { responses, ...shape } = SHAPES[route] ?? {};
  Object.assign(operation, shape, {
    summary,
    description,
    tags: [GROUPS[group] ?? spaced(group)],
    security: needs === 'nothing' ? [] : [{ key: [] }],
    'x-permissions': permissions,
    'x-roles': roles,
    responses: { ...(responses ?? operation.responses), default: PROBLEM },
  });
}

export async function buildDocument(): Promise<OpenAPIObject> {
  const all = controllers();
  @Module({ controllers: all.map(outlineOf) })
  class Outline {}
  const app = await NestFactory.create(Outline, new FastifyAdapter(), { abortOnError: false });

  const { version } = JSON.parse(readFileSync(installed('package.json'), 'utf8')) as { version: string };
  const base = new DocumentBuilder()
    .setTitle('Gatewatch')
    .setVersion(version)
    .setDescription(
      'Send a key as `Authorization: Bearer KEY`. `x-roles` lists the roles that may call each route.',
    )
    .addSecurity('key', { type: 'http', scheme: 'bearer' })
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (controller, handler) => `${controller}_${handler}`,
    standardSchemaConverter: (schema) => ({ schema: jsonSchemaOf(schema) }),
  });
  Object.assign(((document.components ??= {}).schemas ??= {}), COMPONENTS);
  for (const [path, item] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(item))
      complete(operation as Operation, method, path, all);
  }
  return document;
}
