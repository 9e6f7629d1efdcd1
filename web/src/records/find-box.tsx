import { useRouter } from 'next/navigation';
import { withQuery } from '../api/client';

export const findLink = (ref: string): string => withQuery('/find/', { ref });

/** Looks an id up in every gate, since an invoice does not say which gate it went through. */
export function FindBox({ onFind }: { onFind(): void }) {
  const router = useRouter();
  return (
    <form
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        const ref = String(new FormData(event.currentTarget).get('wanted')).trim();
        if (!ref) return;
        router.push(findLink(ref));
        event.currentTarget.reset();
        onFind();
      }}
    >
      <input type="search" name="wanted" aria-label="Find a record" placeholder="Find a record by id" />
    </form>
  );
}
