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
  /** The label of the button that sent the form. */
  pressed: string | undefined;
}

interface FormProps {
  submit: string;
  /** The label of a second way to send the form. */
  also?: string;
  danger?: boolean;
  /** May return something to show under the form. What it throws is shown too, and nothing typed is lost. */
  onSubmit(entered: Entered): Promise<ReactNode | void>;
  children?: ReactNode;
}

export function Form({ submit, also, danger, onSubmit, children }: FormProps) {
  const { busy, outcome, run } = useAttempt();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const text = (name: string) => String(data.get(name) ?? '').trim() || undefined;
        const number = (name: string) => (text(name) === undefined ? undefined : Number(text(name)));
        const pressed = (event.nativeEvent as SubmitEvent).submitter?.textContent ?? undefined;
        run(async () => onSubmit({ text, number, data, pressed }));
      }}
    >
      {children && <div className="fields">{children}</div>}
      <div className="row">
        <button className={danger ? 'danger' : 'primary'} disabled={busy}>
          {submit}
        </button>
        {also && <button disabled={busy}>{also}</button>}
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

interface ChecksProps {
  label: string;
  name: string;
  options: ChoiceProps['options'];
  ticked?: string[];
}

export function Checks({ label, name, options, ticked = [] }: ChecksProps) {
  return (
    <div className="field wide" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      <div className="row" style={{ gap: '2px 18px' }}>
        {options.map(([value, text]) => (
          <label key={value} className="check">
            <input type="checkbox" name={name} value={value} defaultChecked={ticked.includes(value)} />
            {text}
          </label>
        ))}
      </div>
    </div>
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
