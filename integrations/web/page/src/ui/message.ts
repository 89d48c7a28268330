import { byId } from './dom';

const NEWS_MS = 9000;
let timer: number | undefined;

/** Shows text over the map, and has screen readers say it. A problem stays until the next message. */
export function say(text: string, kind: 'news' | 'problem' = 'news'): void {
  const message = byId('message');
  message.textContent = text;
  message.classList.toggle('problem', kind === 'problem');
  clearTimeout(timer);
  if (kind === 'news') timer = setTimeout(() => message.replaceChildren(), NEWS_MS);
}

export function complain(what: string, error: unknown): void {
  say(`${what}: ${error instanceof Error ? error.message : String(error)}`, 'problem');
}
