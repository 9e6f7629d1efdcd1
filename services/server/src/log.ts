import type { LoggerService } from '@nestjs/common';
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Config } from './config';

/** Only these parts of an error are logged: a driver's error also carries the query's values, cards among them. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const frames = error.stack?.split('\n').filter((line) => line.startsWith('    at '));
  return {
    type: error.name,
    code: Reflect.get(error, 'code') as unknown,
    message: error.message.slice(0, 300),
    frames,
  };
}

/** JSON lines on standard error. */
export class Log implements LoggerService {
  private readonly pino: Logger;

  constructor(config: Config) {
    const formatters = { level: (level: string) => ({ level }) };
    const options = { level: config.env.LOG_LEVEL, timestamp: stdTimeFunctions.isoTime, formatters };
    this.pino = pino(options, destination({ dest: 2, sync: true }));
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
