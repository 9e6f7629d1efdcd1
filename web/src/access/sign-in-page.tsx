'use client';

import { useEffect, useState } from 'react';
import { call, withQuery } from '../api/client';
import { useApi } from '../api/use-api';
import { useAddress } from '../shell/use-view';
import { Brand } from '../shell/brand';
import { Field, Form } from '../ui/form';
import { Panel } from '../ui/panel';

const signIn = (secret: string | undefined) => call('POST', '/auth/sign-in', { secret });
const signInThroughProvider = () =>
  location.assign(
    withQuery('/auth/oidc/start', {
      page: location.pathname === '/sign-in/' ? '/' : location.pathname + location.search,
    }),
  );
const goHome = () => location.replace('/');

const REFUSALS: Record<string, string> = {
  stranger: 'Your account is not a member here. Ask an admin to add your address on the Keys page.',
  unverified: 'Your identity provider did not give a verified email address.',
  expired: 'Signing in took too long. Try again.',
  provider: 'Signing in through your identity provider failed. The cause is in the server’s log.',
};

export function SignIn({ onDone, refusal }: { onDone: () => void; refusal?: string }) {
  const hasProvider = useApi<{ hasProvider: boolean }>('/auth/session').data?.hasProvider;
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
        {hasProvider && (
          <button className="primary" onClick={signInThroughProvider}>
            Sign in with your company account
          </button>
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
  const [refusal, setRefusal] = useState(REFUSALS[useAddress().param('refused') ?? '']);
  useEffect(() => {
    const secret = location.hash.slice(1);
    if (!secret) return;
    history.replaceState(null, '', location.pathname);
    signIn(secret).then(goHome, (error: Error) => setRefusal(error.message));
  }, []);
  return <SignIn onDone={goHome} refusal={refusal} />;
}
