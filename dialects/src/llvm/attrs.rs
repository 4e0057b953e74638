//! The hooks of the dialect's attributes.

use terrace::VerifyData;

use super::TargetFeaturesAttr;

impl VerifyData for TargetFeaturesAttr {
    fn verify(self) -> Result<(), String> {
        let is_wrong = |feature: &&str| !feature.starts_with(['+', '-']) || feature.contains(',');
        let wrong = self.features().into_iter().find(is_wrong);
        wrong.map_or(Ok(()), |feature| Err(format!("a target feature is '+' or '-' and one name, not \"{feature}\"")))
    }
}
