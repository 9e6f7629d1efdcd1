// An OpenID provider on loopback that signs in whoever is typed. It sends its issuer, then waits for the redirect URI.
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const server = createServer();
await once(server.listen(0, '127.0.0.1'), 'listening');
// Another host than the dashboard's, so that the browser treats it as another site.
const issuer = `http://localhost:${server.address().port}`;
process.send(issuer);
const [redirectUri] = await once(process, 'message');

const provider = new Provider(issuer, {
  clients: [{ client_id: 'gatewatch', client_secret: 'shared', redirect_uris: [redirectUri] }],
  claims: { email: ['email', 'email_verified'] },
  cookies: { keys: ['test'] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email: sub, email_verified: !sub.startsWith('unverified') }),
  }),
});

server.on('request', async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer);
  if (!pathname.startsWith('/interaction/')) return provider.callback()(request, response);
  const accountId = searchParams.get('account');
  if (!accountId)
    return response
      .setHeader('content-type', 'text/html')
      .end('<form><input name="account" aria-label="Account"></form>');
  const grant = new provider.Grant({ accountId, clientId: 'gatewatch' });
  grant.addOIDCScope('openid email');
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
});
process.send('ready');
