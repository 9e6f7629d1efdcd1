import { Injectable } from '@nestjs/common';

/** Where people reach the dashboard, for the links that Gatewatch prints and sends. */
@Injectable()
export class PublicAddress {
  origin = '';

  link(path: string, query: Record<string, string | undefined> = {}): string {
    const url = new URL(path, this.origin);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, value);
    return url.href;
  }
}
