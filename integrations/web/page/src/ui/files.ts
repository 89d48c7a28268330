import { byId } from './dom';

/** Hands over the files that are picked, or dropped anywhere on the page. */
export function listenForFiles(take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>('file');
  const takePicked = (): void => {
    if (input.files?.length) take([...input.files]);
    // So that the same file can be picked again.
    input.value = '';
  };
  input.addEventListener('change', takePicked);
  // Some may have been picked while the page was loading.
  takePicked();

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
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}
