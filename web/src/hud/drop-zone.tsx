import { text } from '../text';
import { Icon } from './icons';

/** Covers the page while files are dragged over it. */
export function DropZone() {
  return (
    <div class="drop-zone">
      <Icon name="file" />
      <h1>{text.page.files.drop}</h1>
      <p>{text.page.files.kinds}</p>
    </div>
  );
}
