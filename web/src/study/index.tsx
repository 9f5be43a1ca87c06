// What a participant sees of a study between its drives. It is loaded only when the program runs one.

import { render } from 'preact';
import { useState } from 'preact/hooks';
import type { App } from '../app';
import type { Plan } from '../host/host';
import { Dialog } from '../hud/dialog';
import { Icon } from '../hud/icons';
import { useOne, useStore } from '../store';
import { fill, text } from '../text';
import { Questions } from './questions';
import { type DriveStep, type Overview, Session } from './session';
import './study.css';

export function start(app: App, launch: Plan) {
  const session = new Session(app, launch);
  session.welcome();
  const root = document.getElementById('app')?.parentElement?.appendChild(document.createElement('div'));
  if (root) render(<Study app={app} session={session} />, root);
}

function Study({ app, session }: { app: App; session: Session }) {
  const { overview, participant, step, phase, isBusy = false, trouble } = useStore(session);
  const isCovered = useOne(app.state, ({ loading, problem, screen }) => Boolean(loading || problem || screen));
  const words = text.study;
  if (phase === 'setting_up')
    return (
      <button type="button" class="study-return" onClick={() => session.welcome()}>
        <Icon name="left" />
        {words.return}
      </button>
    );
  if (phase === 'driving' || phase === 'loading' || isCovered) return null;
  return (
    <Dialog key={`${phase} ${step?.type}`} class="study" label={overview?.title ?? ''} onDismiss={() => app.dismiss()}>
      {step && step.type !== 'done' && (
        <header>
          <small>{fill(words.progress, { participant, drive: step.drive, of: step.of })}</small>
          <ol aria-hidden>
            {Array.from({ length: step.of }, (_, index) => (
              <li key={index} class={index < step.drive ? 'study-reached' : undefined} />
            ))}
          </ol>
        </header>
      )}
      {!step && overview && <Welcome {...{ session, overview, isBusy }} />}
      {step?.type === 'drive' && <Drive session={session} step={step} />}
      {step?.type === 'questions' && (
        <Questions
          key={step.drive}
          questionnaires={step.questionnaires}
          isBusy={isBusy}
          onDone={(answers) => session.answer(step.drive, answers)}
        />
      )}
      {step?.type === 'done' && (
        <>
          <h1>{words.thanks}</h1>
          <p>{fill(words.done, { participant })}</p>
          <footer>
            <button type="button" class="primary" onClick={() => session.welcome()}>
              {words.next_participant}
            </button>
          </footer>
        </>
      )}
      {trouble && <p role="alert">{trouble}</p>}
    </Dialog>
  );
}

function Welcome({ session, overview, isBusy }: { session: Session; overview: Overview; isBusy: boolean }) {
  const { title, instructions, participants } = overview;
  const isTaken = (code: string) => participants.some((it) => it.code.toLowerCase() === code.toLowerCase());
  const numbered = (number: number): string => {
    const code = `P${String(number).padStart(2, '0')}`;
    return isTaken(code) ? numbered(number + 1) : code;
  };
  const [typed, setTyped] = useState<string>();
  const code = typed ?? numbered(participants.length + 1);
  const unfinished = participants.filter(({ done, of }) => done < of);
  const words = text.study;
  const submit = (event: Event) => {
    event.preventDefault();
    session.begin(code.trim());
  };
  return (
    <form onSubmit={submit}>
      <small>{fill(words.finished, { count: participants.length - unfinished.length })}</small>
      <h1>{title}</h1>
      <p>{instructions}</p>
      <label>
        {words.code}
        <input value={code} maxLength={40} required onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
      </label>
      {unfinished.length > 0 && (
        <p class="study-unfinished">
          {unfinished.map((it) => (
            <button key={it.code} type="button" disabled={isBusy} onClick={() => session.begin(it.code)}>
              {fill(words.go_on_with, it)}
            </button>
          ))}
        </p>
      )}
      <footer>
        <button type="button" onClick={() => session.setUp()}>
          {words.set_up}
        </button>
        <button type="submit" class="primary" disabled={isBusy}>
          {isTaken(code.trim()) ? words.go_on : words.begin}
        </button>
      </footer>
    </form>
  );
}

function Drive({ session, step }: { session: Session; step: DriveStep }) {
  const { phase, trouble } = session.value;
  const words = text.study;
  if (phase === 'saving')
    return (
      <>
        <h1>{trouble ? words.not_saved : words.saving}</h1>
        {trouble && (
          <footer>
            <button type="button" class="primary" onClick={() => session.end()}>
              {words.again}
            </button>
          </footer>
        )}
      </>
    );
  const seconds = step.duration ?? 0;
  const length =
    seconds < 90
      ? fill(words.seconds, { count: Math.ceil(seconds) })
      : fill(words.minutes, { count: Math.round(seconds / 60) });
  return (
    <>
      <h1>{phase === 'paused' ? words.paused : step.is_practice ? words.practice : words.ready}</h1>
      <p>{step.instructions}</p>
      <small>
        {seconds > 0 && length} {words.how_to_stop}
      </small>
      <footer>
        {phase === 'paused' && (
          <button type="button" onClick={() => session.end()}>
            {words.end}
          </button>
        )}
        <button type="button" class="primary" autofocus onClick={() => session.update({ phase: 'driving' })}>
          <Icon name="play" />
          {phase === 'paused' ? words.go_on : words.start}
        </button>
      </footer>
    </>
  );
}
