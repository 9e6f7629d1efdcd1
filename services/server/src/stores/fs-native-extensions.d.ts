// Pinned at 1.5.0, which ships no types: 1.6.0 crashes Node 20 on load.
declare module 'fs-native-extensions' {
  export function tryLock(fileDescriptor: number): boolean;
}
