import { Problem } from '../http/problem';

/** A file that cannot be read as rows at all. */
export class UnusableFile extends Problem {
  constructor(detail: string, status = 400) {
    super(status, detail);
  }
}
