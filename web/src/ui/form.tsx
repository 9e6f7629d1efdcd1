import { type ComponentProps, type ReactNode, useState } from 'react';

interface Attempt {
  busy: boolean;
  /** The refusal, or what the action returned to be shown. */
  outcome: ReactNode;
  run(action: () => Promise<ReactNode | void>): void;
}

function useAttempt(): Attempt {
  const [busy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<ReactNode>();
  const run: Attempt['run'] = (action) => {
    setBusy(true);
    setOutcome(undefined);
    void action()
      .then(
        (shown) => shown && setOutcome(<div role="status">{shown}</div>),
        (error: Error) =>
          setOutcome(
            <p className="notice problem" role="alert">
              {error.message}
            </p>,
          ),
      )
      .finally(() => setBusy(false));
  };
  return { busy, outcome, run };
}

/** What was typed, by field name. A blank field is undefined. */
export interface Entered {
  text(name: string): string | undefined;
  number(name: string): number | undefined;
  data: FormData;
}

interface FormProps {
  submit: string;
  danger?: boolean;
  /** May return something to show under the form. What it throws is shown too, and nothing typed is lost. */
  onSubmit(entered: Entered): Promise<ReactNode | void>;
  children?: ReactNode;
}

export function Form({ submit, danger, onSubmit, children }: FormProps) {
  const { busy, outcome, run } = useAttempt();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const text = (name: string) => String(data.get(name) ?? '').trim() || undefined;
        const number = (name: string) => (text(name) === undefined ? undefined : Number(text(name)));
        run(async () => onSubmit({ text, number, data }));
      }}
    >
      {children && <div className="fields">{children}</div>}
      <div>
        <button className={danger ? 'danger' : 'primary'} disabled={busy}>
          {submit}
        </button>
      </div>
      {outcome}
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Takes the whole width of the form. */
  wide?: boolean;
}

/** Labels any control: a select, a textarea. */
export function Labelled({ label, hint, wide, children }: FieldProps & { children: ReactNode }) {
  return (
    <div className={wide ? 'field wide' : 'field'}>
      <label className="field">
        <span className="field-label">{label}</span>
        {children}
      </label>
      {hint && <span className="muted small">{hint}</span>}
    </div>
  );
}

export function Field({ label, hint, wide, ...input }: FieldProps & ComponentProps<'input'>) {
  return (
    <Labelled label={label} hint={hint} wide={wide}>
      <input {...input} />
    </Labelled>
  );
}

type ChoiceProps = FieldProps &
  ComponentProps<'select'> & { options: (readonly [value: string, label: string])[] };

export function Choice({ label, hint, wide, options, ...select }: ChoiceProps) {
  return (
    <Labelled label={label} hint={hint} wide={wide}>
      <select {...select}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

type ActionButtonProps = Omit<ComponentProps<'button'>, 'onClick'> & { action(): Promise<unknown> };

/** A button that does one thing, and shows the refusal if there is one. */
export function ActionButton({ action, ...button }: ActionButtonProps) {
  const { busy, outcome, run } = useAttempt();
  return (
    <>
      <button
        type="button"
        {...button}
        disabled={busy || button.disabled}
        onClick={() => run(async () => void (await action()))}
      />
      {outcome}
    </>
  );
}
