module com.example {
  requires dev.fuselage;

  opens com.example to
      dev.fuselage;
}
