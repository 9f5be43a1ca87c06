import './share.css';

export { Company } from './company';
export { Lobby } from './lobby';
