import { byId } from './dom';

/** Hands over a file that is picked, or dropped anywhere on the page. */
export function listenForFiles(take: (file: File) => void): void {
  const input = byId<HTMLInputElement>('file');
  input.addEventListener('change', () => {
    if (input.files?.[0]) take(input.files[0]);
    // So that the same file can be picked again.
    input.value = '';
  });

  const invite = (isOver: boolean): boolean => document.body.classList.toggle('dropping', isOver);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    invite(true);
  });
  addEventListener('dragleave', (event) => invite(event.relatedTarget !== null && document.body.classList.contains('dropping')));
  addEventListener('drop', (event) => {
    event.preventDefault();
    invite(false);
    if (event.dataTransfer?.files[0]) take(event.dataTransfer.files[0]);
  });
}
