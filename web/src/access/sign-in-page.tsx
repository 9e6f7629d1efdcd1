'use client';

import { useEffect, useState } from 'react';
import { call } from '../api/client';
import { Brand } from '../shell/brand';
import { Field, Form } from '../ui/form';
import { Panel } from '../ui/panel';

const signIn = (secret: string | undefined) => call('POST', '/auth/sign-in', { secret });
const goHome = () => location.replace('/');

export function SignIn({ onDone, refusal }: { onDone: () => void; refusal?: string }) {
  return (
    <main className="alone stack">
      <Brand />
      <Panel>
        <h1>Sign in</h1>
        {refusal && (
          <p className="notice problem" role="alert">
            {refusal}
          </p>
        )}
        <Form submit="Sign in" onSubmit={({ text }) => signIn(text('key')).then(onDone)}>
          <Field label="Key" name="key" type="password" autoComplete="current-password" required wide />
        </Form>
        <p className="muted small">
          No key? On the server, <code>npx gatewatch keys link</code> prints a link that signs you in once.
        </p>
      </Panel>
    </main>
  );
}

/** Where a one-time link leads. */
export function SignInPage() {
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => {
    const secret = location.hash.slice(1);
    if (!secret) return;
    history.replaceState(null, '', location.pathname);
    signIn(secret).then(goHome, (error: Error) => setRefusal(error.message));
  }, []);
  return <SignIn onDone={goHome} refusal={refusal} />;
}
