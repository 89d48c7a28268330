// The one line in which the page speaks. Screen readers say it too.

import { byId } from './dom';
import { plainly } from './words';

const NEWS_MS = 9000;
let timer: number | undefined;

/** News goes by itself. The other kinds stay until they are dismissed, or until the next message. */
export function say(text: string, kind: 'news' | 'lasting' | 'problem' = 'news'): void {
  byId('message').textContent = text;
  byId('notice').className = text ? kind : 'empty';
  byId('agree').hidden = true;
  clearTimeout(timer);
  if (text && kind === 'news') timer = setTimeout(() => say(''), NEWS_MS);
}

export function ask(text: string, yes: string, agreed: () => void): void {
  say(text, 'lasting');
  Object.assign(byId('agree'), { hidden: false, textContent: yes, onclick: agreed });
  // Not the yes, which a held key would press.
  byId('dismiss').focus();
}

export function complain(what: string, error: unknown): void {
  say(`${what}: ${plainly(error)}.`, 'problem');
}

export function isComplaining(): boolean {
  return byId('notice').className === 'problem';
}

export function listenToNotice(): void {
  byId('dismiss').addEventListener('click', () => say(''));
  addEventListener('keydown', ({ key }) => key === 'Escape' && say(''));
}
