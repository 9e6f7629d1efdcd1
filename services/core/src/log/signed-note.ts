// Ed25519 keys and checkpoints in the C2SP signed-note and tlog-checkpoint formats.
import { createPrivateKey, createPublicKey, hash, type KeyObject, sign, verify } from 'node:crypto';

/** A claim about the log that does not hold. The message names the entry or the input at fault. */
export class Unproven extends Error {}

export interface Checkpoint {
  origin: string;
  size: number;
  /** Hex. */
  root: string;
}

const ED25519 = Buffer.of(1);
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');
const KEY = /^([^\s+]+)\+([0-9a-f]{8})\+(A[A-Za-z0-9+/]{43})$/;
const SIGNER_PREFIX = 'PRIVATE+KEY+';

const keyIdOf = (name: string, publicKey: Buffer): string =>
  hash('sha256', Buffer.concat([Buffer.from(`${name}\n`), ED25519, publicKey])).slice(0, 8);

const encodeKey = (name: string, id: string, key: Buffer): string =>
  `${name}+${id}+${Buffer.concat([ED25519, key]).toString('base64')}`;

function decodeKey(text: string): { name: string; id: string; key: Buffer } | undefined {
  const [, name, id, data] = KEY.exec(text) ?? [];
  return name && id && data ? { name, id, key: Buffer.from(data, 'base64').subarray(1) } : undefined;
}

export class Signer {
  readonly verifierKey: string;
  /** The secret, as it is kept in a file or a setting. */
  readonly signerKey: string;
  private readonly id: string;
  private readonly privateKey: KeyObject;

  /** `seed` is 32 random bytes. The name is also the log's origin. */
  constructor(
    readonly name: string,
    seed: Buffer,
  ) {
    this.privateKey = createPrivateKey({
      key: Buffer.concat([PKCS8_PREFIX, seed]),
      format: 'der',
      type: 'pkcs8',
    });
    const publicKey = createPublicKey(this.privateKey).export({ format: 'der', type: 'spki' }).subarray(-32);
    this.id = keyIdOf(name, publicKey);
    this.verifierKey = encodeKey(name, this.id, publicKey);
    this.signerKey = SIGNER_PREFIX + encodeKey(name, this.id, seed);
  }

  static parse(text: string): Signer | undefined {
    const decoded = decodeKey(text.trim().slice(SIGNER_PREFIX.length));
    const signer = decoded && new Signer(decoded.name, decoded.key);
    return signer?.signerKey === text.trim() ? signer : undefined;
  }

  checkpoint(size: number, root: string): string {
    const text = `${this.name}\n${size}\n${Buffer.from(root, 'hex').toString('base64')}\n`;
    const signature = Buffer.concat([
      Buffer.from(this.id, 'hex'),
      sign(null, Buffer.from(text), this.privateKey),
    ]);
    return `${text}\n— ${this.name} ${signature.toString('base64')}\n`;
  }
}

const NOTE = /^((\S+)\n(0|[1-9]\d*)\n([A-Za-z0-9+/]{43}=)\n(?:.+\n)*)\n((?:— \S+ \S+\n)+)$/;

/** Reads a checkpoint that this key signed. `what` names it in a failure. Line ends may be as an editor saved them. */
export function openCheckpoint(note: string, verifierKey: string, what: string): Checkpoint {
  const verifier = decodeKey(verifierKey.trim());
  if (!verifier || keyIdOf(verifier.name, verifier.key) !== verifier.id)
    throw new Unproven('The key is not a verifier key. It is one line, as /v1/log/key gives it.');
  const [, text, origin, size, root, signatures] =
    NOTE.exec(`${note.replaceAll('\r\n', '\n').trim()}\n`) ?? [];
  if (!text || !origin || !root || !signatures)
    throw new Unproven(`${what} is not a checkpoint as /v1/log/checkpoint gives it.`);

  const key = createPublicKey({
    key: Buffer.concat([SPKI_PREFIX, verifier.key]),
    format: 'der',
    type: 'spki',
  });
  const signed = signatures.split('\n').some((line) => {
    const [, name, encoded = ''] = line.split(' ');
    const bytes = Buffer.from(encoded, 'base64');
    const ours = name === verifier.name && bytes.toString('hex', 0, 4) === verifier.id;
    return ours && verify(null, Buffer.from(text), key, bytes.subarray(4));
  });
  if (!signed || origin !== verifier.name) {
    const cause =
      origin === verifier.name ? ', or was changed' : `. It names the key ${JSON.stringify(origin)}`;
    throw new Unproven(`${what} is not signed by the key ${verifier.name}+${verifier.id}${cause}.`);
  }
  return { origin, size: Number(size), root: Buffer.from(root, 'base64').toString('hex') };
}
