import { plural } from '../wording/figures';
import type { Question, RowFault } from './report';

const FAULTS_KEPT = 100;
const QUESTIONS_KEPT = 30;

/** What one reading of a file has to say about it, in bounded memory. */
export class Remarks {
  readonly faults: RowFault[] = [];
  faultCount = 0;
  private readonly asked = new Map<string, Question>();
  private readonly noted = new Map<string, { rows: number; first: number }>();

  fault(fault: RowFault): void {
    if (this.faultCount++ < FAULTS_KEPT) this.faults.push(fault);
  }

  /** Each topic is asked about once. */
  ask(topic: string, question: Question): void {
    if (!this.asked.has(topic) && this.asked.size < QUESTIONS_KEPT) this.asked.set(topic, question);
  }

  /** Counts a row toward a note. */
  note(text: string, row: number): void {
    const noted = this.noted.get(text);
    if (noted) noted.rows++;
    else this.noted.set(text, { rows: 1, first: row });
  }

  get questions(): Question[] {
    return [...this.asked.values()];
  }

  get notes(): string[] {
    return [...this.noted].map(
      ([text, { rows, first }]) =>
        `${text} (${rows === 1 ? '' : `${plural(rows, 'row')}, from `}row ${first}).`,
    );
  }
}
