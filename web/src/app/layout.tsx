import type { Metadata } from 'next';
import { type ReactNode, Suspense } from 'react';
import '../styles/tokens.css';
import '../styles/base.css';
import '../styles/shell.css';
import '../styles/components.css';

export const metadata: Metadata = { title: 'Gatewatch' };

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <Suspense>{children}</Suspense>
      </body>
    </html>
  );
}
