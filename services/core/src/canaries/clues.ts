const NUMBER = /\d[\d,.']*/g;
const IS_NUMBER = /^-?\d+(\.\d+)?$/;

/** What a figure may stand for: 1,240.50 and 1.240,50 read as 1240.5, and may show 124050 cents. */
function readingsOf(figure: string): number[] {
  const [point, comma] = [figure.replace(/[,']/g, ''), figure.replace(/[.']/g, '').replace(',', '.')].map(
    parseFloat,
  ) as [number, number];
  return [point, comma, Math.round(point * 100)];
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether a card's text holds a value, however it is punctuated. A masked account shows by its last four digits. */
export function shows(text: string, clue: string): boolean {
  if (IS_NUMBER.test(clue))
    return (text.match(NUMBER) ?? []).some((figure) => readingsOf(figure).includes(Math.abs(Number(clue))));
  const lastDigits = /\d{4}$/.exec(clue)?.[0];
  return (
    lettersOf(text).includes(lettersOf(clue)) ||
    (!!lastDigits && new RegExp(`[•*x…] ?${lastDigits}`).test(text))
  );
}
