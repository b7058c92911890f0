import static dev.fuselage.Nd.*;
import dev.fuselage.*;
import dev.fuselage.arrow.*;
import dev.fuselage.error.*;
import dev.fuselage.function.*;
import dev.fuselage.gpu.*;
import dev.fuselage.io.*;
import dev.fuselage.script.*;
import dev.fuselage.type.*;
