/** Runs NumPy programs, written in the part of Python that array code uses, on Fuselage. */
module dev.fuselage.script {
  requires transitive dev.fuselage;
  requires static transitive org.jspecify;

  exports dev.fuselage.script;
}
