import { useEffect, useRef } from 'react';
import { daysUpTo, type Window } from './window';
import { useView } from './use-view';

/** A date field reports each half-typed year, so it is taken only once it could be meant. */
function DateField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(day: string): void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && input.current.value !== value) input.current.value = value;
  }, [value]);
  return (
    <input
      ref={input}
      type="date"
      aria-label={label}
      onChange={({ target }) => target.value >= '1971' && target.value < '2100' && onChange(target.value)}
    />
  );
}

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
  return (
    <div className="date-range">
      <select aria-label="Period" value={preset} onChange={({ target }) => go({ ...presets[target.value] })}>
        {Object.keys(presets).map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option value="" disabled>
          Chosen dates
        </option>
      </select>
      <DateField label="First day" value={from} onChange={(day) => go({ from: day, to })} />
      <DateField label="Last day" value={to} onChange={(day) => go({ from, to: day })} />
    </div>
  );
}
