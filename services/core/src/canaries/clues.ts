const NUMBER = /\d[\d,.']*/g;
const IS_NUMBER = /^-?\d+(\.\d+)?$/;

/** 1240.5, 1,240.50 and 1.240,50 have the same digits. So have 1240.5 and an amount in cents. */
const digitsOf = (figure: string): string => figure.replace(/\D/g, '').replace(/^0+|0+$/g, '');
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether a card's text holds a value, however it is punctuated. A masked account shows by its last four digits. */
export function shows(text: string, clue: string): boolean {
  if (IS_NUMBER.test(clue))
    return (text.match(NUMBER) ?? []).some((figure) => digitsOf(figure) === digitsOf(clue));
  const lastDigits = /\d{4}$/.exec(clue)?.[0];
  return (
    lettersOf(text).includes(lettersOf(clue)) ||
    (!!lastDigits && new RegExp(`[•*x…] ?${lastDigits}`).test(text))
  );
}
