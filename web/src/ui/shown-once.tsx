export function ShownOnce({ what, secret }: { what: string; secret: string }) {
  return (
    <div className="stack tight">
      <p>{what} is shown only now, so copy it.</p>
      <pre style={{ userSelect: 'all' }}>{secret}</pre>
    </div>
  );
}
