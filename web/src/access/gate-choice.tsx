import { useSession } from '../shell/session';
import { Checks, type Entered } from '../ui/form';

export function GateChoice() {
  const { gates } = useSession();
  return gates.length === 0 ? null : (
    <Checks
      label="Only these gates (none ticked means all)"
      name="gates"
      options={gates.map(({ gate }) => [gate, gate])}
    />
  );
}

export const chosenGates = ({ data }: Entered): string[] | null =>
  data.has('gates') ? data.getAll('gates').map(String) : null;

export const gatesText = (gates: string[] | null): string => gates?.join(', ') ?? 'All';
