import { Link } from '../ui/link';

export function Brand() {
  return (
    <Link href="/" className="brand">
      <img src="/icon.svg" alt="" width={22} height={22} />
      Gatewatch
    </Link>
  );
}
