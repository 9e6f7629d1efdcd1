import { Link } from '../ui/link';
import { Panel } from '../ui/panel';

export default function NotFound() {
  return (
    <main className="alone">
      <Panel>
        <h1>There is no such page</h1>
        <Link href="/">See all gates</Link>
      </Panel>
    </main>
  );
}
