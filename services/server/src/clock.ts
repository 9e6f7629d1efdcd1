/** The server's only source of the time, so that tests can run months in seconds. */
export class Clock {
  now(): number {
    return Date.now();
  }

  date(): Date {
    return new Date(this.now());
  }
}
