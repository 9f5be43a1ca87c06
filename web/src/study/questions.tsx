// The questionnaires after a drive, one to a page.

import { useState } from 'preact/hooks';
import type { Questionnaire } from '../generated/types/Questionnaire';
import { text } from '../text';
import type { Answers } from './session';

interface Props {
  questionnaires: Questionnaire[];
  isBusy: boolean;
  onDone(answers: Answers): void;
}

export function Questions({ questionnaires, isBusy, onDone }: Props) {
  const [page, setPage] = useState(0);
  const [answers, setAnswers] = useState<Answers>({});
  const sheet = questionnaires[page];
  const isLast = page >= questionnaires.length - 1;
  const keys = sheet?.question.map(({ name }) => `${sheet.name}.${name}`) ?? [];
  const isWhole = !sheet || sheet.scale.length === 0 || keys.every((key) => key in answers);
  const give = (key: string, answer: number | string) => setAnswers((given) => ({ ...given, [key]: answer }));
  const words = text.study;
  return (
    <>
      {/* No answer has the focus at first, so that none is given by a key that was meant for the drive. */}
      <h1
        key={page}
        tabIndex={-1}
        ref={(heading) => void (heading && !keys.some((it) => it in answers) && heading.focus())}
      >
        {sheet?.title}
      </h1>
      <div key={sheet?.name} class={sheet && sheet.scale.length > 7 ? 'study-sheet study-wide' : 'study-sheet'}>
        {sheet?.question.map(({ text: asked }, index) => (
          <fieldset key={keys[index]} aria-label={asked}>
            <span>{asked}</span>
            {sheet.scale.length === 0 ? (
              <textarea
                aria-label={asked}
                maxLength={4000}
                value={answers[keys[index]] ?? ''}
                onInput={({ currentTarget }) => give(keys[index], currentTarget.value)}
              />
            ) : (
              <div class="study-scale">
                {sheet.scale.map((label, step) => (
                  <button
                    key={label}
                    type="button"
                    aria-pressed={answers[keys[index]] === sheet.first + step}
                    onClick={() => give(keys[index], sheet.first + step)}
                  >
                    {label}
                  </button>
                ))}
              </div>
            )}
          </fieldset>
        ))}
        {sheet?.ends && (
          <p class="study-ends">
            <span>{sheet.ends[0]}</span>
            <span>{sheet.ends[1]}</span>
          </p>
        )}
      </div>
      <footer>
        {page > 0 && (
          <button type="button" onClick={() => setPage(page - 1)}>
            {words.back}
          </button>
        )}
        <button
          type="button"
          class="primary"
          disabled={!isWhole || isBusy}
          onClick={() => (isLast ? onDone(answers) : setPage(page + 1))}
        >
          {isLast ? words.send : words.next}
        </button>
      </footer>
    </>
  );
}
