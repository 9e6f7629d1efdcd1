import type { CardVersion } from '@gatewatch/core/cards/versions';
import { Empty, Loaded } from '../ui/loaded';
import styles from './cards.module.css';
import { MOST_LINES, type Piece, sideBySide } from './side-by-side';
import { useExample } from './use-cards';

function Side({ pieces, alone }: { pieces: Piece[] | null; alone: 'ins' | 'del' | false }) {
  const text = pieces?.map((piece, index) =>
    piece.differs ? <mark key={index}>{piece.text}</mark> : piece.text,
  );
  if (!alone) return <td>{text}</td>;
  return <td className={styles.alone}>{alone === 'ins' ? <ins>+ {text}</ins> : <del>− {text}</del>}</td>;
}

export function CardDiff({ before, after }: { before: CardVersion; after: CardVersion }) {
  const [first, second] = [useExample(before), useExample(after)];
  const draw = (old: string[] | null, current: string[] | null) =>
    !old || !current ? (
      <Empty>
        There is no readable example of {old ? after.version : before.version}. Send <code>card.content</code>{' '}
        with a real request to see what changed.
      </Empty>
    ) : (
      <>
        <table className={styles.diff} aria-label="The two cards, line by line">
          <thead>
            <tr>
              <th scope="col">{before.version}</th>
              <th scope="col">{after.version}</th>
            </tr>
          </thead>
          <tbody>
            {sideBySide(old, current).map((row, index) => (
              <tr key={index}>
                <Side pieces={row.before} alone={!row.after && 'del'} />
                <Side pieces={row.after} alone={!row.before && 'ins'} />
              </tr>
            ))}
          </tbody>
        </table>
        <p className="muted small">
          + and − mark lines on one card only. The examples are different requests, so underlined words may be
          just their values.
          {Math.max(old.length, current.length) > MOST_LINES &&
            ` Only the first ${MOST_LINES} lines are compared.`}
        </p>
      </>
    );
  return (
    <Loaded from={first}>
      {(old) => <Loaded from={second}>{({ lines }) => draw(old.lines, lines)}</Loaded>}
    </Loaded>
  );
}
