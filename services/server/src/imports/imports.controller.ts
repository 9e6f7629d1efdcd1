import { PassThrough, type Readable } from 'node:stream';
import type { Principal } from '@gatewatch/core/access/roles';
import { IMPORT_LIMITS, type ImportQuery, importQuerySchema } from '@gatewatch/core/imports/options';
import {
  describeRowFault,
  type ImportMessage,
  type ImportReport,
  isReady,
} from '@gatewatch/core/imports/report';
import { Controller, Post, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem';
import { Caller, Needs } from '../http/route-rule';
import { Log } from '../log';
import { Importer } from './importer';
import { tooLarge, withUpload } from './upload';

const refusalOf = ({ questions, faults }: ImportReport) =>
  Problem.ofFaults(400, [
    ...questions.map(({ option, message }) => ({ field: option, message: `is needed. ${message}` })),
    ...faults.map((fault) => ({ field: '', message: describeRowFault(fault) })),
  ]);

@Controller('v1/imports')
export class ImportsController {
  constructor(
    private readonly importer: Importer,
    private readonly log: Log,
  ) {}

  @Post()
  @Needs('manage', { streamsBody: true })
  async importFile(
    @Query({ schema: importQuerySchema }) query: ImportQuery,
    @Req() { body, headers }: FastifyRequest<{ Body: Readable }>,
    @Caller() caller: Principal,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (Number(headers['content-length']) > IMPORT_LIMITS.bytes) throw tooLarge();
    if ((headers['content-encoding'] ?? 'identity') !== 'identity')
      throw new Problem(415, 'Send the file uncompressed.');
    void reply.code(200);

    await withUpload(body, async (upload) => {
      const lines = new PassThrough();
      const tell = (message: ImportMessage) =>
        void (query.progress && lines.write(`${JSON.stringify(message)}\n`));
      if (query.progress) void reply.type('application/x-ndjson').send(lines);
      try {
        const report = await this.importer.run(upload, query, caller, (progress) => {
          // Nobody is waiting for a check any more. Storing goes on to the end.
          if (progress.stage === 'checking' && reply.raw.destroyed)
            throw new Problem(400, 'The caller left.');
          tell({ progress });
        });
        if (query.progress) tell({ report });
        else if (query.dryRun || isReady(report)) void reply.send(report);
        else throw refusalOf(report);
      } catch (error) {
        if (!query.progress) throw error;
        tell({ problem: this.explain(error) });
      } finally {
        lines.end();
      }
    });
  }

  private explain(error: unknown): string {
    if (error instanceof Problem) return error.message;
    this.log.failure('an import failed', error);
    return "The import stopped; the cause is in the server's log. Import the file again: nothing is stored twice.";
  }
}
