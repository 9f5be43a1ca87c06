/** The secret of an instructor's link. */
export const INSTRUCTOR = new URLSearchParams(location.search).get('instructor');
