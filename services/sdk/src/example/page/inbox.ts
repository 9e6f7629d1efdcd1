import { timeOnScreen } from '../../browser';

const card = document.querySelector('.desk article');
const timer = card && timeOnScreen(card);

document.addEventListener('submit', ({ target }) => {
  const field = (target as HTMLFormElement).elements.namedItem('readMs');
  if (timer && field instanceof HTMLInputElement) field.value = String(timer.readMs());
});
