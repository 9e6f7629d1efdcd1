import { Injectable } from '@nestjs/common';
import { Postgres } from '../stores/postgres';

interface Person {
  key: number;
  name: string;
}

/** Reviewers' names stay in Postgres. ClickHouse knows each person by a number. */
@Injectable()
export class People {
  constructor(private readonly postgres: Postgres) {}

  async keysOf(names: string[]): Promise<Map<string, number>> {
    const people = await this.postgres.query<Person>('SELECT key, name FROM people WHERE name = ANY ($1)', [
      names,
    ]);
    return new Map(people.map(({ key, name }) => [name, key]));
  }

  async everyone(): Promise<Map<string, number>> {
    return new Map(
      (await this.postgres.query<Person>('SELECT key, name FROM people')).map(({ key, name }) => [name, key]),
    );
  }

  /** As `keysOf`, giving a key to anyone who has none yet. */
  async enrol(names: string[]): Promise<Map<string, number>> {
    const keys = await this.keysOf(names);
    if (keys.size === names.length) return keys;
    const unknown = names.filter((name) => !keys.has(name));
    await this.postgres.query('INSERT INTO people (name) SELECT unnest($1::text[]) ON CONFLICT DO NOTHING', [
      unknown,
    ]);
    return this.keysOf(names);
  }

  async namesOf(keys: number[]): Promise<Map<number, string>> {
    if (keys.length === 0) return new Map();
    const people = await this.postgres.query<Person>('SELECT key, name FROM people WHERE key = ANY ($1)', [
      [...new Set(keys)],
    ]);
    return new Map(people.map(({ key, name }) => [key, name]));
  }
}
