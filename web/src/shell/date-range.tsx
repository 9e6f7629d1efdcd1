import { daysUpTo, type Window } from './window';
import { useView } from './use-view';

export function DateRange() {
  const { gate, from, to, go } = useView();
  const presets: Record<string, Window> = {
    'Last 7 days': daysUpTo(gate.today, 7),
    'Last 28 days': daysUpTo(gate.today, 28),
    'Last 90 days': daysUpTo(gate.today, 90),
    'Last 365 days': daysUpTo(gate.today, 365),
    'All history': { from: gate.firstDay, to: gate.lastDay },
  };
  const [preset = ''] =
    Object.entries(presets).find(([, window]) => window.from === from && window.to === to) ?? [];
  // A date field reports each half-typed year, so it is taken only once it could be meant.
  const dateField = (name: keyof Window, label: string, value: string) => (
    <input
      type="date"
      aria-label={label}
      key={name + preset}
      defaultValue={value}
      onChange={({ target }) =>
        target.value >= '1971' && target.value < '2100' && go({ from, to, [name]: target.value })
      }
    />
  );
  return (
    <>
      <select aria-label="Period" value={preset} onChange={({ target }) => go({ ...presets[target.value] })}>
        {Object.keys(presets).map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option value="" disabled>
          Chosen dates
        </option>
      </select>
      {dateField('from', 'First day', from)}
      {dateField('to', 'Last day', to)}
    </>
  );
}
