/** Stops waiting for a store that neither answers nor refuses. The work itself is not cancelled. */
export function within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const late = () =>
      reject(Object.assign(new Error('A store did not answer in time'), { code: 'ETIMEDOUT' }));
    const timer = setTimeout(late, milliseconds);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
