import { types } from 'node:util';
import type { LoggerService } from '@nestjs/common';
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Config } from './config';

/** Drivers and parsers quote the input that they failed on, and a URL may hold a password or a token. */
const withoutValues = (message: string): string =>
  message
    .slice(0, 2000)
    .replace(/["'`].*/s, '…')
    .replace(/(?<=:\/\/)\S+/g, '…')
    .slice(0, 300);

/** Only these parts of an error are logged: a driver's error also carries the query's values, cards among them. */
function describeError(error: unknown): object {
  if (!types.isNativeError(error)) return { message: withoutValues(String(error)) };
  const frames = error.stack
    ?.replace(error.message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  return {
    type: error.name,
    code: Reflect.get(error, 'code') as unknown,
    message: withoutValues(error.message),
    frames,
  };
}

/** JSON lines on standard error. */
export class Log implements LoggerService {
  private readonly pino: Logger;

  constructor(config: Config) {
    const formatters = { level: (level: string) => ({ level }) };
    const options = { level: config.env.LOG_LEVEL, timestamp: stdTimeFunctions.isoTime, formatters };
    // A log that cannot be written, as on a full disk, must not stop the server or fill its memory.
    const stream = destination({ dest: 2, sync: true, maxLength: 2 ** 20 }).on('error', () => undefined);
    this.pino = pino(options, stream);
  }

  info(message: string, fields: object = {}): void {
    this.pino.info(fields, message);
  }

  failure(message: string, error: unknown): void {
    this.pino.error({ error: describeError(error) }, message);
  }

  log(message: unknown): void {
    this.pino.debug(String(message));
  }

  warn(message: unknown): void {
    this.pino.warn(String(message));
  }

  error(error: unknown): void {
    this.failure('unexpected failure', error);
  }
}
