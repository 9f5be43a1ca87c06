pub struct Text;
impl Text {
    pub fn get(&self, _: &str) -> Option<&str> {
        None
    }
    pub fn say(&self, key: &str, _: &[(&str, &dyn std::fmt::Display)]) -> String {
        key.into()
    }
}
