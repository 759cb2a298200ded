//! Text that was typed with Caps Lock on.

/// The text in lower case, if it has four capitals or more and no other letter but ß. A cased
/// vocabulary would cut such a text into single letters. Beside letters that have no case, such as
/// Chinese, capitals are an abbreviation, and stay.
///
/// Each character keeps its position, so that a token's span still refers to the text as typed.
pub fn fold_capitals(text: &str) -> Option<String> {
    let letters = || text.chars().filter(|&letter| letter.is_alphabetic() && letter != 'ß');
    (letters().all(char::is_uppercase) && letters().count() >= 4)
        .then(|| text.chars().flat_map(|letter| letter.to_lowercase().take(1)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_text_that_is_all_capitals_is_folded() {
        assert_eq!(fold_capitals("ICH HEIßE İPEK, 19!").unwrap(), "ich heiße ipek, 19!");
        for kept in ["USA", "Ich LIEBE DICH", "我喜欢NASA", "12345"] {
            assert_eq!(fold_capitals(kept), None, "{kept}");
        }
    }
}
