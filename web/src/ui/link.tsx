import NextLink from 'next/link';
import type { ComponentProps } from 'react';

/** A link within the dashboard. Nothing is fetched ahead: a table can hold hundreds. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;
