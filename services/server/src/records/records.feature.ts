import type { Feature } from '../feature';
import { RequestIndex } from '../rollup/request-index';
import { ExceptionCounts } from './exception-counts';
import { RecordReader } from './record-reader';
import { RecordsController } from './records.controller';
import { RequestSearch } from './request-search';
import { Summaries } from './summaries';

export const recordsFeature: Feature = {
  services: [RequestIndex, ExceptionCounts, Summaries, RequestSearch, RecordReader],
  api: [RecordsController],
};
