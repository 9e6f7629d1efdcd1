import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module';
import { Clock } from './clock';
import { CommandError } from './command-error';
import { Config } from './config';
import { configureHttp, FASTIFY_OPTIONS } from './http/configure-http';
import { PublicAddress } from './http/public-address';
import { Readiness } from './http/readiness';
import { RollupProgress } from './rollup/rollup-progress';
import { Log } from './log';
import { ClickHouse } from './stores/clickhouse';
import { lockDataFolder } from './stores/data-folder';
import { Postgres } from './stores/postgres';

export interface Server {
  app: NestFastifyApplication;
  url: string;
  /** Makes /healthz answer 200. */
  announceReady(): void;
  /** Resolves once everything stored so far is counted. */
  caughtUp(): Promise<unknown>;
  /** Finishes the calls and jobs under way, then closes the stores. */
  close(): Promise<void>;
}

async function listen(app: NestFastifyApplication, { env }: Config): Promise<string> {
  await app.init();
  try {
    // Not through Nest, which would also log the failure.
    await app.getHttpAdapter().getInstance().listen({ port: env.PORT, host: env.HOST });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new CommandError(`Port ${env.PORT} is in use. Set PORT to a free one.`);
    if (syscall)
      throw new CommandError(`Cannot listen on ${env.HOST}:${env.PORT} (${code}). Check HOST and PORT.`);
    throw error;
  }
  const { port } = app.getHttpServer().address() as AddressInfo;
  const host = ['0.0.0.0', '::'].includes(env.HOST) ? '127.0.0.1' : env.HOST;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Answers the calls under way. Their connections would then be kept alive, so each is closed as it falls idle. */
async function drain(app: NestFastifyApplication): Promise<void> {
  app.get(Readiness).notYet = 'Gatewatch is stopping.';
  const sweep = setInterval(() => app.getHttpServer().closeIdleConnections(), 50);
  await app.close().finally(() => clearInterval(sweep));
}

export async function startServer(config: Config, clock = new Clock()): Promise<Server> {
  const closers: (() => unknown)[] = [];
  const close = async () => {
    while (closers.length > 0) await closers.pop()?.();
  };

  try {
    const log = new Log(config);
    if (config.embedsAStore) closers.push(lockDataFolder(config));
    const postgres = await Postgres.open(config, log);
    closers.push(() => postgres.close());
    const clickHouse = new ClickHouse(config, postgres);
    closers.push(
      () => clickHouse.close(),
      () => postgres.finishJobs(),
    );
    // A ClickHouse server may be down while ingest goes on. An embedded one that cannot open is a fault.
    if (!config.env.CLICKHOUSE_URL && config.runs('scheduler')) await clickHouse.connect();

    const opened = [config, log, postgres, clickHouse].map((useValue) => ({
      provide: useValue.constructor,
      useValue,
    }));
    const app = await NestFactory.create<NestFastifyApplication>(
      AppModule.forRoles(config, [...opened, { provide: Clock, useValue: clock }, PublicAddress, Readiness]),
      new FastifyAdapter(FASTIFY_OPTIONS),
      { logger: log, bodyParser: false, abortOnError: false },
    );
    closers.push(() => drain(app));
    await configureHttp(app);
    const url = await listen(app, config);
    app.get(PublicAddress).origin = config.env.GATEWATCH_PUBLIC_URL ?? url;
    const announceReady = () => void (app.get(Readiness).notYet = undefined);
    return { app, url, announceReady, caughtUp: () => app.get(RollupProgress).reachEnd(), close };
  } catch (error) {
    await close();
    throw error;
  }
}
