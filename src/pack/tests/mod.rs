use super::*;
#[test]
fn builtins_are_valid() {
    for &rules in Rules::ALL {
        assert_eq!(builtin(rules).validate(), Ok(()));
        assert_eq!(advice(&builtin(rules)), [""; 0]);
    }
}
