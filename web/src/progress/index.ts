export { Badge, BadgeRow, Stars } from './badges';
export { StorageNotice } from './notices';
export { RiderPicker } from './rider-picker';
export { riders } from './riders';
