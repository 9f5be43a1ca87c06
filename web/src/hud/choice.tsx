import type { App } from '../app';
import type { ChoiceFrame } from '../generated/types/ChoiceFrame';
import { Dialog } from './dialog';
import { Icon } from './icons';

/** No answer has the focus at first, so that none is suggested or given by a key that was meant for the ride. */
export function ChoiceDialog({ app, choice }: { app: App; choice: ChoiceFrame }) {
  return (
    <Dialog class="choice" label={choice.question} onDismiss={() => app.dismiss()}>
      <p class="message" tabIndex={-1} autofocus>
        <b>
          <Icon name="chat" />
          {choice.from}
        </b>
        {choice.question}
      </p>
      {choice.options.map(({ name, text }) => (
        <button key={name} type="button" onClick={() => app.send({ type: 'choose', option: name })}>
          {text}
        </button>
      ))}
    </Dialog>
  );
}
