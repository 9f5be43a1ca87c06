import { render } from 'preact';
import { App } from './app';
import { Page } from './hud/page';
import { probe } from './probe';
import { restoreLanguage } from './ride/language';
import { followRoutes } from './routes';
import './style/base.css';
import './style/hud.css';
import './style/phone.css';
import './style/dialogs.css';
import './style/menu.css';
import './style/lesson.css';
import './style/debrief.css';
import './style/touch.css';
import './style/dash.css';
import './panel/panel.css';
import './script/script.css';

const canvas = document.getElementById('view') as HTMLCanvasElement;
canvas.role = 'application';
canvas.tabIndex = -1;

restoreLanguage();
const app = new App(canvas, new URLSearchParams(location.search));
Object.assign(window, { skidpad: probe(app) });
render(<Page app={app} />, document.getElementById('app') as HTMLElement);
followRoutes(app);
