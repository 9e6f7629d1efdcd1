import { type ReactNode, useId } from 'react';

/** A word that explains itself when pressed, by mouse, finger or keyboard. */
export function Term({ means, children }: { means: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <>
      <button type="button" className="term" popoverTarget={id}>
        {children}
      </button>
      <span id={id} popover="auto" className="term-meaning">
        {means}
      </span>
    </>
  );
}
